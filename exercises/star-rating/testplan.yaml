# yaml-language-server: $schema=../../reference/testplan.schema.json
language: typescript
config:
  page: blank
  packages: [react, react-dom]
tabs:
  - tab: Rating
    contexts:
      - testcases:
          - statement: render(<Rating stars={3} />)
          - expression: texts("button")
            return: [☆, ☆, ☆]
          - statement: 'await user.click(screen.getByRole("button", { name: "Rate 2" }))'
          - expression: texts("button")
            return: [★, ★, ☆]
          - statement: 'await user.click(screen.getByRole("button", { name: "Rate 2" }))'
          - expression: texts("button")
            return: [☆, ☆, ☆]
      - testcases:
          - statement: "const ratings: number[] = []"
          - statement: render(<Rating stars={5} onRate={(rating) => ratings.push(rating)} />)
          - statement: 'await user.click(screen.getByRole("button", { name: "Rate 5" }))'
          - statement: 'await user.click(screen.getByRole("button", { name: "Rate 1" }))'
          - statement: 'await user.click(screen.getByRole("button", { name: "Rate 1" }))'
          - expression: ratings
            return: [5, 1, 0]
