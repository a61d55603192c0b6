tag: en
month_leads: true
months:
  - january, jan
  - february, feb
  - march, mar
  - april, apr
  - may
  - june, jun
  - july, jul
  - august, aug
  - september, sep, sept
  - october, oct
  - november, nov
  - december, dec
weekdays:
  - monday, mondays, mon, mo
  - tuesday, tuesdays, tue, tues, tu
  - wednesday, wednesdays, wed, weds, we
  - thursday, thursdays, thu, thur, thurs, th
  - friday, fridays, fri, fr
  - saturday, saturdays, sat, sa
  - sunday, sundays, sun, su
ordinals:
  - first, i
  - second, ii
  - third, iii
grammar:
  lead: from, on, at, by, until, till, the
  between: between
  to: to, until, till, through, thru
  and: and, or
  of: of
  ordinal: st, nd, rd, th
  hour: h, hr, hrs, hour, hours
  minute: min, mins, minutes
  am: am
  pm: pm
  noon: noon, midday
  semester: semester, semesters, sem
  trimester: term, trimester, quarter
  autumn: fall, autumn, monsoon, michaelmas
  spring: spring
common: this, that, will, are, all, not, students, education, engineering, department
words:
  timetable_titles: >-
    timetable, time table, class schedule, course schedule, weekly schedule, class routine
  calendar_titles: >-
    academic calendar, school calendar, term dates, key dates, important dates, calendar
  exam_titles: exam, exams, examination, examinations, midterm, midterms, finals, date sheet
  schools: institute, university, college, school, academy, faculty, polytechnic
  programmes: bachelor, master, diploma, bsc, msc
  programme_labels: programme, program, degree
  section_labels: class, section, batch, group, form
  section_words: year, semester, grade, level
  course_headings: >-
    course, courses, subject, subjects, module, modules, title, course title, course name, unit
  teacher_headings: >-
    teacher, teachers, instructor, instructors, lecturer, lecturers, faculty, professor, tutor,
    staff
  room_headings: room, rooms, venue, location, classroom, hall
  time_headings: time, times, start, end, from, to, day, days, date, schedule
  kind_headings: type, activity
  code_headings: code, course code, course no, credits, crn
  groups: group, batch, grp
  teacher_titles: prof, professor, dr, mr, mrs, ms, miss, sir, engr
  rooms: >-
    room, rm, lab, laboratory, hall, auditorium, theatre, building, block, gym, library, online,
    remote
  breaks: >-
    break, lunch, lunch break, tea break, recess, interval, holiday, free, no class, no classes
  periods: period, hour, slot, lesson, session, minutes, min, morning, afternoon, evening
  page_labels: page
  connectives: and, of, to, in, for, the, with, on
  lecture: lec, lecture
  practice: tut, tutorial, practice, seminar
  lab: practical
  lecture_practice: ""
  subject_stems: >-
    account, advanced, analy, applied, business, calculus, chemi, communic, data, design, develop,
    engineer, english, geograph, language, learning, manage, math, method, network, physic,
    principle, science, skill, statist, structur, studies, system, technol, theory, writing
  subject_endings: logy, graphy, metry, nomy, tion, tions, ment, ics
regions:
  - {tag: en-US, order: month_first}
  - {tag: en-GB, order: day_first}
  - {tag: en-IE, order: day_first}
  - {tag: en-AU, order: day_first}
  - {tag: en-IN, order: day_first}
  - {tag: en-PK, order: day_first}
