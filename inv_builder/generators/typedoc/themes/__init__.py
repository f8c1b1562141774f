"""One reader for each theme's pages. ``front_page`` reads what any theme's front page says about the site."""
