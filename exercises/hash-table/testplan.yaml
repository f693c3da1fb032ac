# yaml-language-server: $schema=../../reference/testplan.schema.json
tabs:
  - tab: hashwaarde
    contexts:
      # The statement's examples.
      - testcases:
          - expression: hashwaarde('BY')
            return: 27
      - testcases:
          - expression: hashwaarde('AA')
            return: 2
      - testcases:
          - expression: hashwaarde('ABBA')
            return: 6
      - testcases:
          - expression: hashwaarde('BAAB')
            return: 6
      - testcases:
          - expression: hashwaarde('ZZZZZZZZZZ')
            return: 260
      # What the examples do not reach.
      - testcases:
          - expression: hashwaarde('A')
            return: 1
      - testcases:
          - expression: hashwaarde('DEMOCRATISCH')
            return: 118
      - hidden: true
        testcases:
          - expression: hashwaarde('ABCDEFGHIJKLMNOPQRSTUVWXYZ')
            return: 351

  - tab: botsingen
    contexts:
      # The statement's examples.
      - testcases:
          - expression: botsingen(['ABBA', 'BY', 'BAAB', 'AA'])
            return: !expression "{6: {'ABBA', 'BAAB'}}"
      - testcases:
          - expression: botsingen(['BY', 'AA'])
            return: {}
      # What the examples do not reach.
      - testcases:
          - expression: botsingen(['AA', 'AA', 'BY'])
            return: {}
            hint:
              en: A word does not collide with itself.
              nl: Een woord botst niet met zichzelf.
      - testcases:
          - expression: botsingen(['B', 'ABC', 'AA', 'F', 'CC', 'Z'])
            return: !expression "{2: {'AA', 'B'}, 6: {'ABC', 'CC', 'F'}}"
      - hidden: true
        testcases:
          - expression: botsingen([])
            return: {}
          - expression: botsingen(['AZ', 'BY', 'AZ'])
            return: !expression "{27: {'AZ', 'BY'}}"
    generate: { function: botsingen, file: generators.ts, name: woordenlijsten, count: 50 }

  - tab: benutting
    contexts:
      # The statement's examples.
      - testcases:
          - expression: benutting(10, 100000)
            return: 0.0026
      - testcases:
          - expression: benutting(10, 100)
            return: 1.0
      # What the examples do not reach.
      - testcases:
          - expression: benutting(1, 26)
            return: 1.0
      - testcases:
          - expression: benutting(2, 78)
            return: 0.6666666666666666
      - hidden: true
        testcases:
          - expression: benutting(1, 27)
            return: 0.9629629629629629
          - expression: benutting(1, 25)
            return: 1.0

  - tab: Hashtabel
    contexts:
      # The statement's examples.
      - testcases:
          - statement: tabel = Hashtabel(5)
          - expression: tabel.voeg_toe('D')
            return: 4
          - expression: tabel.voeg_toe('E')
            return: 0
          - expression: tabel.voeg_toe('M')
            return: 3
          - expression: tabel.voeg_toe('O')
            return: 0
          - expression: tabel.voeg_toe('C')
            return: 3
          - expression: tabel.voeg_toe('R')
            return: 3
          - expression: tabel.voeg_toe('A')
            return: 1
          - expression: tabel.voeg_toe('T')
            return: 0
          - expression: tabel.voeg_toe('I')
            return: 4
          - expression: tabel.voeg_toe('S')
            return: 4
          - expression: tabel.emmers()
            return: [[E, O, T], [A], [], [M, C, R], [D, I, S]]
          - expression: tabel.voeg_toe('C')
            return: 3
          - expression: tabel.emmers()
            return: [[E, O, T], [A], [], [M, C, R], [D, I, S]]
          - expression: tabel.voeg_toe('H')
            return: 3
          - expression: tabel.emmers()
            return: [[E, O, T], [A], [], [M, C, R, H], [D, I, S]]
          - expression: tabel.bevat('C')
            return: true
          - expression: tabel.bevat('B')
            return: false
      # What the examples do not reach.
      - testcases:
          - statement: tabel = Hashtabel(3)
          - expression: tabel.emmers()
            return: [[], [], []]
          - expression: tabel.bevat('A')
            return: false
      - testcases:
          - statement: tabel = Hashtabel(7)
          - expression: tabel.voeg_toe('A')
            return: 4
            hint:
              en: The bucket is 11 times the position, modulo the size of this table.
              nl: De emmer is 11 keer de positie, modulo de grootte van deze tabel.
          - expression: tabel.voeg_toe('Z')
            return: 6
          - expression: tabel.emmers()
            return: [[], [], [], [], [A], [], [Z]]
      - hidden: true
        testcases:
          - statement: tabel = Hashtabel(1)
          - expression: tabel.voeg_toe('B')
            return: 0
          - expression: tabel.voeg_toe('A')
            return: 0
          - expression: tabel.voeg_toe('B')
            return: 0
          - expression: tabel.emmers()
            return: [[B, A]]
      - hidden: true
        testcases:
          - statement: tabel = Hashtabel(4)
          - statement: andere = Hashtabel(4)
          - expression: tabel.voeg_toe('Q')
            return: 3
          - expression: andere.bevat('Q')
            return: false
          - expression: tabel.bevat('Q')
            return: true
