version: "2"
linters:
  enable: [bodyclose, copyloopvar, errorlint, gocognit, gocritic, intrange, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      locale: US
      ignore-rules: [cancelled, cancelling, labelled, labelling]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
