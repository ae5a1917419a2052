"""What happens while the owner is away: scheduled sends, rules, and word of failures."""
