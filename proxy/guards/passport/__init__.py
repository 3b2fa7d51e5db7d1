"""A local evaluator of Open Agent Passport 1.0."""
