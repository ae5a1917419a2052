"""Links to other sites: asking about them, remembering the answers, and finding copies of those that are dead."""
