"""Looking an installation over, and saying how to mend what is wrong. Nothing is changed or sent."""
