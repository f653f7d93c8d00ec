"""What every layer needs: errors, progress, folders and table files."""
