# yaml-language-server: $schema=../../reference/testplan.schema.json
definitions:
  vijf: &vijf
    statement: rooster = [['E', 'I', 'G', 'H', 'T'], ['F', 'O', 'U', 'R', 'W'], ['X', 'I', 'S', 'M', 'O'], ['S', 'E', 'V', 'E', 'N'], ['T', 'H', 'R', 'E', 'E']]
  zes: &zes
    statement: rooster = [['T', 'W', 'E', 'L', 'V', 'E'], ['F', 'N', 'E', 'X', 'S', 'L'], ['O', 'F', 'I', 'V', 'E', 'E'], ['U', 'S', 'G', 'N', 'V', 'V'], ['R', 'T', 'H', 'R', 'E', 'E'], ['O', 'W', 'T', 'E', 'N', 'N']]
  breed: &breed
    statement: rooster = [['S', 'E', 'V', 'E', 'N', 'O', 'W', 'T'], ['F', 'I', 'V', 'E', 'E', 'R', 'H', 'T'], ['O', 'G', 'X', 'N', 'E', 'N', 'I', 'N'], ['U', 'H', 'E', 'V', 'L', 'E', 'W', 'T'], ['R', 'T', 'N', 'E', 'V', 'E', 'L', 'E']]

tabs:
  - tab: verpak
    contexts:
      # The statement's examples.
      - testcases:
          - statement: rooster = verpak('EIGHTFOURWXISMOSEVENTHREE', 5)
          - expression: rooster
            return: [[E, I, G, H, T], [F, O, U, R, W], [X, I, S, M, O], [S, E, V, E, "N"], [T, H, R, E, E]]
      # What the examples do not reach.
      - testcases:
          - expression: verpak('TWELVEFNEXSLOFIVEEUSGNVVRTHREEOWTENN', 6)
            return: [[T, W, E, L, V, E], [F, "N", E, X, S, L], [O, F, I, V, E, E], [U, S, G, "N", V, V], [R, T, H, R, E, E], [O, W, T, E, "N", "N"]]
      - testcases:
          - expression: verpak('SEVENOWTFIVEERHTOGXNENINUHEVLEWTRTNEVELE', 5)
            return: [[S, E, V, E, "N", O, W, T], [F, I, V, E, E, R, H, T], [O, G, X, "N", E, "N", I, "N"], [U, H, E, V, L, E, W, T], [R, T, "N", E, V, E, L, E]]
            hint:
              en: The second argument is the number of rows, and a grid need not be square.
              nl: Het tweede argument is het aantal rijen, en een rooster hoeft niet vierkant te zijn.
      - hidden: true
        testcases:
          - expression: verpak('ABC', 1)
            return: [[A, B, C]]
          - expression: verpak('ABC', 3)
            return: [[A], [B], [C]]

  - tab: letters
    contexts:
      # The statement's examples.
      - testcases:
          - *vijf
          - expression: letters(3, (2, 4), 'Z', rooster)
            return: ONE
          - expression: letters(3, (0, 4), 'Z', rooster)
            return: TWO
      # What the examples do not reach.
      - testcases:
          - *breed
          - expression: letters(3, (0, 5), 'W', rooster)
            return: ONE
          - expression: letters(3, (4, 1), 'NO', rooster)
            return: TEN
      - testcases:
          - *breed
          - expression: letters(4, (0, 7), 'ZW', rooster)
            return: THNL
          - expression: letters(4, (4, 6), 'NW', rooster)
            return: LEEE
      - testcases:
          - *vijf
          - expression: letters(3, (3, 4), 'Z', rooster)
            return: !expression None
            hint:
              en: These letters would run off the grid.
              nl: Deze letters zouden buiten het rooster lopen.
          - expression: letters(3, (0, 1), 'W', rooster)
            return: !expression None
      - hidden: true
        testcases:
          - *breed
          - expression: letters(2, (0, 3), 'N', rooster)
            return: !expression None
          - expression: letters(4, (2, 5), 'O', rooster)
            return: !expression None
          - expression: letters(8, (2, 0), 'O', rooster)
            return: OGXNENIN
          - expression: letters(1, (4, 7), 'ZO', rooster)
            return: E

  - tab: voorkomens
    contexts:
      # The statement's examples.
      - testcases:
          - *vijf
          - expression: voorkomens('ONE', rooster)
            return: !expression "{'2,4Z'}"
          - expression: voorkomens('TWO', rooster)
            return: !expression "{'0,4Z'}"
          - expression: voorkomens('THREE', rooster)
            return: !expression "{'4,0O'}"
          - expression: voorkomens('FOUR', rooster)
            return: !expression "{'1,0O'}"
      - testcases:
          - *vijf
          - expression: voorkomens('FIVE', rooster)
            return: !expression "{'1,0ZO'}"
          - expression: voorkomens('SIX', rooster)
            return: !expression "{'2,2W'}"
          - expression: voorkomens('SEVEN', rooster)
            return: !expression "{'3,0O'}"
          - expression: voorkomens('EIGHT', rooster)
            return: !expression "{'0,0O'}"
      - testcases:
          - *vijf
          - expression: voorkomens('NINE', rooster)
            return: !expression "set()"
          - expression: voorkomens('EN', rooster)
            return: !expression "{'3,3O', '4,3NO', '4,4N'}"
      # What the examples do not reach.
      - testcases:
          - *breed
          - expression: voorkomens('ONE', rooster)
            return: !expression "{'0,5W'}"
          - expression: voorkomens('TEN', rooster)
            return: !expression "{'4,1NO'}"
      - testcases:
          - *zes
          - expression: voorkomens('NINE', rooster)
            return: !expression "{'1,1ZO'}"
          - expression: voorkomens('SIX', rooster)
            return: !expression "{'3,1NO'}"
      - hidden: true
        testcases:
          - *breed
          - expression: voorkomens('EVE', rooster)
            return: !expression "{'0,1O', '0,3W', '4,3O', '4,5W'}"
          - expression: voorkomens('TWELVE', rooster)
            return: !expression "{'3,7W'}"
    generate: { function: voorkomens, file: generators.ts, name: woordEnRooster, count: 50 }

  - tab: compactheid
    contexts:
      # The statement's examples.
      - testcases:
          - *vijf
          - expression: compactheid(['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX', 'SEVEN', 'EIGHT'], rooster)
            return: 1.28
          - expression: compactheid(['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX', 'SEVEN', 'EIGHT', 'NINE'], rooster)
            return: -1.0
      # What the examples do not reach. ONE to TWELVE give 51/36 and 51/40.
      - testcases:
          - *zes
          - expression: compactheid(['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX', 'SEVEN', 'EIGHT', 'NINE', 'TEN', 'ELEVEN', 'TWELVE'], rooster)
            return: 1.4166666666666667
      - testcases:
          - *breed
          - expression: compactheid(('ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX', 'SEVEN', 'EIGHT', 'NINE', 'TEN', 'ELEVEN', 'TWELVE'), rooster)
            return: 1.275
      - testcases:
          - *vijf
          - expression: compactheid({'ONE', 'TWO', 'SIX'}, rooster)
            return: 0.36
            hint:
              en: The words can also come as a Set.
              nl: De woorden kunnen ook als Set binnenkomen.
      - hidden: true
        testcases:
          - *breed
          - expression: compactheid(['ZERO', 'ONE'], rooster)
            return: -1.0
          - expression: compactheid({'ELEVEN'}, rooster)
            return: 0.15
