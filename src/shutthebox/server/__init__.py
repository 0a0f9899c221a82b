"""The web server: tables, their store, live updates and the routes."""
