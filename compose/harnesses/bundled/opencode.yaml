format: 1
name: opencode
description: The open source coding agent OpenCode
install: npm install -g opencode-ai
version: opencode --version
protocol: chat
command: opencode run --format json --auto --title task
env:
  OPENCODE_DISABLE_MODELS_FETCH: "1"
  OPENCODE_DISABLE_LSP_DOWNLOAD: "1"
files:
  # It would fetch the library for its plugins into this folder. The agent's own npm is not affected.
  ~/.config/opencode/.npmrc: offline=true
  ~/.config/opencode/config.json:
    $schema: https://opencode.ai/config.json
    model: twinyard/${model}
    enabled_providers: [twinyard]
    provider:
      twinyard:
        npm: "@ai-sdk/openai-compatible"
        options: {baseURL: "${model_url}/v1", apiKey: "${key}"}
        models: {"${model}": {}}
    autoupdate: false
    share: disabled
    snapshot: false
system:
  files:
    ~/.config/opencode/config.json: {instructions: [~/.config/opencode/twinyard.md]}
    ~/.config/opencode/twinyard.md: ${system}
tools:
  files:
    ~/.config/opencode/config.json:
      mcp: {twinyard: {type: remote, url: "${mcp_url}", oauth: false}}
resume: --continue
answer: {field: part.text, where: {type: text}}
state:
  - ~/.cache/opencode/**
  - ~/.config/opencode/.gitignore
  - ~/.local/share/opencode/**
  - ~/.local/state/opencode/**
  - ~/.npm/_cacache/**
  - ~/.npm/_logs/**
  - .git/opencode
  - .opencode/.gitignore
guarded:
  - ~/.config/opencode/config.json
  - ~/.config/opencode/opencode.json*
  - ~/.config/opencode/twinyard.md
  - ~/.config/opencode/plugin*/**
  - opencode.json*
  - .opencode/opencode.json*
  - .opencode/plugin*/**
background:
  - {host: github.com, path: /BurntSushi/ripgrep/releases/download/*, why: "ripgrep, where the machine has none"}
