# Office hours: the table of samples/rooms.pdf becomes one document for each teacher.
#
#   letivo map jobs/mappings/rooms.yml samples/rooms.pdf
locale: pt-PT

phases:
  - filter: $not(Estado = "cancelado")
  - transform:
      fields:
        - {to: teacher, from: Docente}
        - {to: department, from: Departamento, lookup: departments.csv, lookup_columns: [code, name]}
        - {to: office, from: Gabinete, optional: true, validate: '$contains($value, /^F\.\d\.\d+$/)'}
        - {to: weekday, from: Dia, type: weekday}
        # Gives `begin` and `end`.
        - {merge: true, from: Horário, translate: $timeRange($value)}

assemble:
  group_by: teacher
  sort: true
  entities:
    - {type: hours, fields: [weekday, begin, end]}

schema:
  required: [teacher, department, hours]

examples:
  - name: a teacher's rows become one document, without what is cancelled
    input:
      - {Docente: Ana Lobo, Departamento: MAT, Gabinete: F.2.01, Dia: Segunda, Horário: 9h - 10h30}
      - {Docente: Ana Lobo, Departamento: MAT, Dia: Terça, Horário: 9h - 10h30, Estado: cancelado}
      - {Docente: Ana Lobo, Departamento: MAT, Dia: 6ª feira, Horário: "14:00-15:00"}
    output:
      teacher: Ana Lobo
      department: Matemática
      office: F.2.01
      hours:
        - {weekday: MO, begin: "09:00", end: "10:30"}
        - {weekday: FR, begin: "14:00", end: "15:00"}
  - name: an unknown department is a data error
    input: {Docente: Rui Paz, Departamento: QUI, Dia: Quinta, Horário: 9h - 10h}
    output: []
    errors: 1
