# yaml-language-server: $schema=../../reference/testplan.schema.json
language: typescript
rubric:
  - id: names
    item: { en: Names explain themselves., nl: De namen spreken voor zich. }
    points: 2
  - id: structure
    item:
      en: Each function has one job, and no code is repeated.
      nl: Elke functie heeft één taak, en geen code wordt herhaald.
    points: 2
  - id: report
    item:
      en: The report explains why no cent is lost, and how the code was tested.
      nl: Het verslag legt uit waarom geen cent verloren gaat, en hoe de code getest is.
    points: 2
tabs:
  - tab: shares
    testcases:
      - { expression: "shares(900, 3)", return: [300, 300, 300] }
      - { expression: "shares(1000, 3)", return: [334, 333, 333] }
      - { expression: "shares(2, 4)", return: [1, 1, 0, 0] }
  - tab: balances
    contexts:
      - testcases:
          - expression: 'balances([{ payer: "Ada", cents: 1000, sharers: ["Ada", "Bo", "Cy"] }])'
            return: { Ada: 666, Bo: -333, Cy: -333 }
      - testcases:
          - expression: balances([])
            return: {}
      - hidden: true
        testcases:
          - expression: >-
              balances([{ payer: "Ada", cents: 501, sharers: ["Bo", "Cy"] },
              { payer: "Bo", cents: 502, sharers: ["Ada", "Bo"] }])
            return: { Ada: 250, Bo: 0, Cy: -250 }
