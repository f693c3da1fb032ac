# yaml-language-server: $schema=../../reference/testplan.schema.json
config:
  keepArguments: true

tabs:
  - tab: nieuw_kaartspel
    contexts:
      # The statement's examples.
      - testcases:
          - expression: nieuw_kaartspel(['dood ', 'liefde ', 'tijd '], ['0', '1'])
            return: [dood 0, dood 1, liefde 0, liefde 1, tijd 0, tijd 1]
      - testcases:
          - expression: nieuw_kaartspel(['blad ', 'steen ', 'schaar '], ['1', '2', '3'])
            return: [blad 1, blad 2, blad 3, steen 1, steen 2, steen 3, schaar 1, schaar 2, schaar 3]
      - testcases:
          - expression: nieuw_kaartspel(['James '], ['7'])
            return: [James 7]
      # What the examples do not reach.
      - testcases:
          - expression: nieuw_kaartspel(['H', 'S'], ['A', '10', '2'])
            return: [HA, H10, H2, SA, S10, S2]
            hint:
              en: Put nothing between the suit and the value, and keep both in their given order.
              nl: Zet niets tussen kleur en waarde, en behoud van allebei de gegeven volgorde.
      - testcases:
          - expression: nieuw_kaartspel(['harten '], [])
            return: []
      - hidden: true
        testcases:
          - expression: nieuw_kaartspel([], ['1', '2'])
            return: []
          - expression: nieuw_kaartspel(['joker', 'joker'], ['!'])
            return: [joker!, joker!]

  - tab: splits_kaartspel
    contexts:
      # The statement's examples.
      - testcases:
          - expression: splits_kaartspel(['dood 0', 'dood 1', 'liefde 0', 'liefde 1', 'tijd 0', 'tijd 1'])
            return: [[dood 0, dood 1, liefde 0], [liefde 1, tijd 0, tijd 1]]
      - testcases:
          - expression: splits_kaartspel(['blad 1', 'blad 2', 'blad 3', 'steen 1', 'steen 2', 'steen 3', 'schaar 1', 'schaar 2', 'schaar 3'])
            return: [[blad 1, blad 2, blad 3, steen 1], [steen 2, steen 3, schaar 1, schaar 2, schaar 3]]
      - testcases:
          - expression: splits_kaartspel(['James 7'])
            return: [[], [James 7]]
      # What the examples do not reach.
      - testcases:
          - expression: splits_kaartspel(['heer', 'aas'])
            return: [[heer], [aas]]
      - testcases:
          - expression: splits_kaartspel(['tien', 'boer', 'aas'])
            return: [[tien], [boer, aas]]
      - hidden: true
        testcases:
          - expression: splits_kaartspel(['aas', 'aas', 'heer', 'aas'])
            return: [[aas, aas], [heer, aas]]
          - expression: splits_kaartspel(['g', 'f', 'e', 'd', 'c', 'b', 'a'])
            return: [[g, f, e], [d, c, b, a]]

  - tab: faro_shuffle
    contexts:
      # The statement's examples.
      - testcases:
          - expression: faro_shuffle(['dood 0', 'dood 1', 'liefde 0'], ['liefde 1', 'tijd 0', 'tijd 1'])
            return: [dood 0, liefde 1, dood 1, tijd 0, liefde 0, tijd 1]
      - testcases:
          - expression: faro_shuffle(['blad 1', 'blad 2', 'blad 3', 'steen 1'], ['steen 2', 'steen 3', 'schaar 1', 'schaar 2', 'schaar 3'])
            return: [blad 1, steen 2, blad 2, steen 3, blad 3, schaar 1, steen 1, schaar 2, schaar 3]
      - testcases:
          - expression: faro_shuffle([], ['James 7'])
            return: [James 7]
      # What the examples do not reach.
      - testcases:
          - expression: faro_shuffle(['heer'], ['aas'])
            return: [heer, aas]
      - testcases:
          - expression: faro_shuffle(['aas'], ['aas', 'heer'])
            return: [aas, aas, heer]
            hint:
              en: A deck can hold the same card twice.
              nl: Een kaartspel kan dezelfde kaart twee keer bevatten.
      - hidden: true
        testcases:
          - expression: faro_shuffle(['d', 'c'], ['b', 'a'])
            return: [d, b, c, a]
          - expression: faro_shuffle(['a', 'b'], ['c', 'd', 'c'])
            return: [a, c, b, d, c]
    generate: { function: faro_shuffle, file: generators.ts, name: helften, count: 50 }
