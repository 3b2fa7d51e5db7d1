"""Stripe's rules: a function for each action, shared by the API and the seeder."""
