"""From a download to the one attempt that counts for each student."""
