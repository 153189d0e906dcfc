# `make docs` gathers the pages in build/manual, as they lie here, so that their links hold.
site_name: cardlab
docs_dir: build/manual
site_dir: build/site
strict: true
validation:
  anchors: warn
  unrecognized_links: warn
  omitted_files: warn
not_in_nav: /reports/*
theme:
  name: material
  font: false
  palette: { primary: green }
  features: [content.code.copy, search.highlight]
markdown_extensions:
  - pymdownx.superfences
  - pymdownx.escapeall: { hardbreak: true }
  - toc: { permalink: true }
nav:
  - Home: README.md
  - Contents: docs/README.md
  - Lessons:
      - docs/lessons/player.md
      - docs/lessons/idea.md
      - docs/lessons/club.md
  - Tasks:
      - docs/tasks/install.md
      - docs/tasks/advise.md
      - docs/tasks/play.md
      - docs/tasks/printed-cards.md
      - docs/tasks/score.md
      - docs/tasks/record.md
      - docs/tasks/review.md
      - docs/tasks/luck.md
      - docs/tasks/imitate.md
      - docs/tasks/evening.md
      - docs/tasks/house-rules.md
      - docs/tasks/compare.md
      - docs/tasks/own-strategy.md
      - docs/tasks/tune.md
      - docs/tasks/leaks.md
      - docs/tasks/train.md
      - docs/tasks/starts.md
      - docs/tasks/rows.md
      - docs/tasks/studies.md
      - docs/tasks/long-runs.md
      - docs/tasks/decide.md
      - docs/tasks/environments.md
      - docs/tasks/first-agent.md
      - docs/tasks/openspiel.md
  - Reference:
      - docs/reference/gin-rules.md
      - docs/reference/rinjonas-rules.md
      - docs/reference/glossary.md
      - docs/reference/cards.md
      - docs/reference/settings.md
      - docs/reference/score-sheets.md
      - docs/reference/records.md
      - docs/reference/results.md
      - docs/reference/run-format.md
      - docs/reference/commands.md
      - docs/reference/python.md
      - docs/reference/parameters.md
      - docs/reference/helpers.md
      - docs/reference/columns.md
      - docs/reference/observations.md
  - Method:
      - docs/method/players.md
      - docs/method/advice.md
      - docs/method/hidden-cards.md
      - docs/method/opponents.md
      - docs/method/records.md
      - docs/method/statistics.md
      - docs/method/checks.md
  - Reports: reports/README.md
  - Upgrading: CHANGELOG.md
  - Contributing: [CONTRIBUTING.md, docs/architecture.md]
