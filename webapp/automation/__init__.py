"""What happens while the owner is away: scheduled sends, auto-share and failure alerts."""
