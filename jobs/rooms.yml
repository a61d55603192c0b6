# A table that has no reader of its own, published as one file for each teacher:
#
#   letivo check jobs/rooms.yml
#   letivo run-job jobs/rooms.yml

institution:
  id: pt.estvs
  name: Escola Superior de Tecnologia de Vale Sereno
  acronym: ESTVS
  timezone: Europe/Lisbon
  locale: pt-PT

output:
  repository: ../output/data
  formats: [json, xml]

jobs:
  - name: office-hours
    type: table
    source: ../samples/rooms.pdf
    mapping: mappings/rooms.yml
