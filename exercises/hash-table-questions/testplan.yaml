# yaml-language-server: $schema=../../reference/testplan.schema.json
tabs:
  - tab: Word game
    questions:
      - id: drawbacks
        ask:
          en: What are the drawbacks of this hash function and this table size for the word game? Explain briefly.
          nl: Wat zijn de nadelen van deze hashfunctie en deze tabelgrootte voor het woordspel? Leg kort uit.
  - tab: Five buckets
    questions:
      - id: buckets
        ask:
          en: What does the table hold after the last letter? Give a row for each bucket, from 0 to 4.
          nl: Wat staat er na de laatste letter in de tabel? Geef een rij per emmer, van 0 tot en met 4.
        answer: [[E, O, T], [A], [], [M, C, R, H], [D, I, S]]
        points: 2
rubric:
  - id: range
    item:
      en: Sees that no hash value exceeds 260, so that nearly all of the table stays empty.
      nl: Ziet dat geen hashwaarde boven 260 komt, zodat bijna de hele tabel leeg blijft.
    points: 1
  - id: collisions
    item:
      en: Sees that many words share a value, such as all anagrams, which makes a look-up slow.
      nl: Ziet dat veel woorden een waarde delen, zoals alle anagrammen, waardoor opzoeken traag is.
    points: 1
