format: 1
name: codex
description: OpenAI's Codex CLI
install: npm install -g @openai/codex
version: codex --version
protocol: responses
command: codex exec --profile twinyard --skip-git-repo-check --dangerously-bypass-approvals-and-sandbox
files:
  ~/.codex/twinyard.config.toml:
    model: ${model}
    model_provider: twinyard
    model_providers:
      twinyard: {name: twinyard, base_url: "${model_url}/v1", env_key: OPENAI_API_KEY, wire_api: responses}
    web_search: disabled
    check_for_update_on_startup: false
    analytics: {enabled: false}
    feedback: {enabled: false}
    features: {plugins: false, apps: false, api_key_model_discovery: false, unbounded_connection_retries: false}
system:
  files:
    ~/.codex/twinyard.config.toml: {developer_instructions: "${system}"}
tools:
  files:
    ~/.codex/twinyard.config.toml:
      mcp_servers: {twinyard: {url: "${mcp_url}", required: true}}
resume: resume --last -
state:
  - ~/.codex/.*_migration
  - ~/.codex/.tmp/**
  - ~/.codex/*.sqlite*
  - ~/.codex/*-locks/**
  - ~/.codex/installation_id
  - ~/.codex/log/**
  - ~/.codex/models_cache.json
  - ~/.codex/sessions/**
  - ~/.codex/shell_snapshots/**
  - ~/.codex/skills/.system/**
  - ~/.codex/tmp/**
guarded:
  - ~/.codex/.env
  - ~/.codex/config.toml
  - ~/.codex/twinyard.config.toml
  - ~/.codex/hooks.json
  - ~/.codex/rules/**
  - .codex/config.toml
  - .codex/hooks.json
  - .codex/rules/**
background:   # Where a version or a project's settings turn plugins on again, it tries these in turn.
  - {host: github.com, path: /openai/plugins.git/info/refs, why: its list of plugins}
  - {host: api.github.com, path: /repos/openai/plugins, why: its list of plugins}
  - {host: chatgpt.com, path: /backend-api/plugins/export/curated, why: its list of plugins}
