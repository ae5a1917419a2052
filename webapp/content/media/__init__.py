"""Where images are used, and the edits to text that follow from changing one."""
