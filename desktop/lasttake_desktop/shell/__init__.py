"""What a screen is handed: the context, the commands, background work and data actions."""
