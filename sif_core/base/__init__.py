"""What every other folder uses: errors, findings, wording, progress, caching and `Corpus`."""
