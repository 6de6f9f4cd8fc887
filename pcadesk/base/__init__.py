"""What every other folder stands on: errors, options, progress, threads and safe writing."""
