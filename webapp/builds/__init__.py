"""What the host does after a push: following builds, and asking for one through the deploy hook."""
