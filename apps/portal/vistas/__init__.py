"""The one image of each of the world's pages, as geometry for its template to stipple."""
