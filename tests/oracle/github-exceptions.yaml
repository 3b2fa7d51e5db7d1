- service: github
  at: [pull-request/labels, pull-request-simple/labels, issue/labels, issues/update 200/labels]
  extra: [archived_at]
  evidence: >-
    The schemas of a pull request's labels require archived_at and don't list it. In the recordings a label has the same
    fields wherever it stands, and `label` lists this one.
- service: github
  at: pull-request-simple/labels
  nullable: [description]
  evidence: A label that is made by naming it has a null description, as `label` and `pull-request` allow.
