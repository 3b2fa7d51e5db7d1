- service: jira
  at: ServerInformation
  extra: [defaultLocale]
  evidence: Every recorded GET serverInfo, in defectdojo and graph-jira.
- service: jira
  at: IssueTypeIssueCreateMetadata
  extra: [untranslatedName]
  evidence: Every recorded GET issue/createmeta in defectdojo.
- service: jira
  at: IssueTransition
  extra: [isLooped]
  evidence: GET issue/JJJ-9?expand=transitions in graph-jira.
- service: jira
  at: ChangeDetails
  nullable: [from, fromString, to, toString]
  evidence: No recording has a changelog. The spec's own example of getChangeLogs has null for a value that is absent.
