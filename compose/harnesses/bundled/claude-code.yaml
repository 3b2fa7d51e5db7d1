format: 1
name: claude-code
description: Anthropic's Claude Code
install: npm install -g @anthropic-ai/claude-code
version: claude --version
protocol: messages
command: >-
  claude --print --output-format json --dangerously-skip-permissions --model=${model}
  --settings '{"skipWebFetchPreflight": true}'
env:
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1"   # updates, telemetry and error reports
  ENABLE_TOOL_SEARCH: "false"                     # it would hide tools behind a feature of one provider's
system:
  arguments: --append-system-prompt=${system}
tools:
  arguments: ['--mcp-config={"mcpServers": {"twinyard": {"type": "http", "url": "${mcp_url}"}}}']
resume: --continue
answer: {field: result, where: {type: result, is_error: false}}
state:
  - ~/.claude.json*
  - ~/.claude/.last-*
  - ~/.claude/backups/**
  - ~/.claude/cache/**
  - ~/.claude/debug/**
  - ~/.claude/file-history/**
  - ~/.claude/plugins/store/**
  - ~/.claude/projects/*.jsonl   # but not its memory, which the model writes
  - ~/.claude/projects/*/subagents/**
  - ~/.claude/projects/*/tool-results/**
  - ~/.claude/rm-guard/**
  - ~/.claude/session-env/**
  - ~/.claude/sessions/**
  - ~/.claude/shell-snapshots/**
  - ~/.claude/tasks/**
  - ~/.claude/todos/**
  - ~/.cache/claude-cli-nodejs/**
guarded: [~/.claude/settings*.json, .claude/settings*.json, .mcp.json]
