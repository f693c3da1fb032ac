# yaml-language-server: $schema=../reference/course.schema.json
title: Programming in TypeScript
timezone: Europe/Brussels
series:
  - title: Arrays
    exercises: [faro-shuffle, word-grid]
  - title: Maps, sets and classes
    exercises: [hash-table, hash-table-questions]
  - title: Types and promises
    exercises: [generic-results, weather-stations]
  - title: Testing
    exercises: [leap-year-tests]
  - title: The web
    exercises: [shopping-list, star-rating, todo-server]
  - title: Project
    exercises: [split-the-bill]
