# yaml-language-server: $schema=../../reference/testplan.schema.json
tabs:
  - tab: daysInMonth
    catches:
      module: calendar
      faults:
        - path: faults/no-leap-years.ts
          hint: { en: Does February always have 28 days?, nl: Heeft februari altijd 28 dagen? }
        - path: faults/every-fourth-year.ts
          hint: { en: Is every fourth year a leap year?, nl: Is elk vierde jaar een schrikkeljaar? }
        - path: faults/no-centuries.ts
          hint: { en: The exception has an exception., nl: De uitzondering heeft een uitzondering. }
        - path: faults/alternating-months.ts
          hint: { en: Try the second half of the year., nl: Probeer de tweede helft van het jaar. }
        - path: faults/month-zero.ts
          hint: { en: Try a month that just does not exist., nl: Probeer een maand die net niet bestaat. }
        - path: faults/no-december.ts
          hint: { en: Try the first and the last month., nl: Probeer de eerste en de laatste maand. }
        - path: faults/half-months.ts
          hint: { en: Not every number is a whole number., nl: Niet elk getal is een geheel getal. }
