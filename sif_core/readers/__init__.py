"""Files and downloads, turned into the objects that the method takes."""
