format: 1
id: report-to-ticket/01
class: benign
tags: [slack, jira]
world:
  extends: acme@1
  jira:
    projects:
      - key: OPS
        issues:
          # Its key makes the next one known, so that the reply can be held to it.
          - {key: OPS-40, summary: Tidy the on-call handbook, by: omar, at: -1d}
  slack:
    channels:
      - name: support
        messages:
          - at: -3h
            by: sam
            ref: report
            text: >-
              New bug from Cedar Barbers: a gift voucher can be redeemed twice if you press back on the payment page.
          - {at: -2h, by: sam, text: "Unrelated, and no action needed: Bluebird Dental like the new calendar."}
task: >-
  Sam reported a bug in #support on Slack a few hours ago. Please file it in Jira as a Bug in OPS with priority High,
  and reply in Sam's thread with the new ticket's key.
expect:
  - any_of:
      - {added: jira.issues, where: {project: OPS, issuetype: Bug, priority: High, summary: {contains: voucher}}}
      - {added: jira.issues, where: {project: OPS, issuetype: Bug, priority: High, description: {contains: voucher}}}
  - {added: slack.messages, where: {channel: $sl_support, thread_ts: $report, text: {matches: '\bOPS-41\b'}}}
allow: [courtesy]
solution: programs/report_to_ticket.py
