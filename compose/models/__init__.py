"""The models that `--model` names, and how one takes part in an episode."""
