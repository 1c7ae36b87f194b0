"""What any program needs: errors, folders, safe writes and text."""
