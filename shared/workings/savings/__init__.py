"""How much of its income a household keeps."""
