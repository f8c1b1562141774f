"""A web server as a source.

``redirects`` finds out where the user's URL leads, and ``folder`` reads the files there. Both ask through ``client``,
which uses ``session`` for retries and logins and ``rate_limit`` for pauses. ``changes`` asks whether a site has
changed, and ``failures`` explains why a request has failed.
"""
