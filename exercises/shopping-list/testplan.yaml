# yaml-language-server: $schema=../../reference/testplan.schema.json
language: typescript
config:
  page: index.html
tabs:
  - tab: Adding
    contexts:
      - testcases:
          - statement: await user.type(screen.getByLabelText("Item"), "Milk")
          - statement: 'await user.click(screen.getByRole("button", { name: "Add" }))'
          - expression: texts("#list li")
            return: [Milk]
          - statement: await user.type(screen.getByLabelText("Item"), "Bread{Enter}")
          - expression: texts("#list li")
            return: [Milk, Bread]
          - expression: texts("#left")
            return: [2 to buy]
      - testcases:
          - statement: await user.type(screen.getByLabelText("Item"), "Tea{Enter}   {Enter}")
          - expression: texts("#list li")
            return: [Tea]
      - testcases:
          - statement: await user.type(screen.getByLabelText("Item"), "<b>Jam</b>{Enter}")
          - expression: texts("#list li")
            return: [<b>Jam</b>]
            hint: { en: Set textContent and not innerHTML., nl: Gebruik textContent en niet innerHTML. }
  - tab: Buying
    contexts:
      - testcases:
          - statement: await user.type(screen.getByLabelText("Item"), "Milk{Enter}Bread{Enter}")
          - statement: await user.click(screen.getByText("Milk"))
          - expression: texts(".bought")
            return: [Milk]
          - expression: texts("#left")
            return: [1 to buy]
          - statement: await user.click(screen.getByText("Milk"))
          - expression: texts("#left")
            return: [2 to buy]
