format: 1
name: gemini-cli
description: Google's Gemini CLI
install: npm install -g @google/gemini-cli
version: gemini --version
protocol: gemini
command: gemini --output-format json --approval-mode yolo --skip-trust --model=${model}
env:
  GEMINI_CLI_NO_RELAUNCH: "true"
files:
  ~/.gemini/settings.json:
    security: {auth: {selectedType: gemini-api-key}}
    general: {enableAutoUpdate: false, enableAutoUpdateNotification: false}
    privacy: {usageStatisticsEnabled: false}
    experimental: {directWebFetch: true}   # otherwise it asks the provider to fetch a page
system:
  files:
    ~/.gemini/settings.json:
      context: {fileName: [GEMINI.md, TWINYARD.md]}
    ~/.gemini/TWINYARD.md: ${system}
tools:
  files:
    ~/.gemini/settings.json:
      mcpServers: {twinyard: {httpUrl: "${mcp_url}"}}
resume: --resume latest
answer: {field: response}
state:
  - ~/.gemini/history/**
  - ~/.gemini/installation_id
  - ~/.gemini/projects.json*
  - ~/.gemini/tmp/*/.project_root   # and not all of tmp, where the model keeps its memory
  - ~/.gemini/tmp/*/chats/**
  - ~/.gemini/tmp/*/logs*
  - ~/.gemini/tmp/*/tool-outputs/**
  - ~/.gemini/tmp/background-processes/**
guarded:
  - ~/.gemini/settings.json
  - ~/.gemini/TWINYARD.md
  - ~/.gemini/trustedFolders.json
  - ~/.gemini/extensions/**
  - ~/.gemini/policies/**
  - .gemini/settings.json
  - .gemini/policies/**
