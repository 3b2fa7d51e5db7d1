"""The model gateway: the way from an agent to its model. It works in process, or as a WSGI app."""
