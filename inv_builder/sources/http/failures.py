"""Saying why a request has failed, and what to do. A library's own text is not shown, since it may quote a login."""

from requests import exceptions

from inv_builder.core.errors import MAX_REDIRECTS
from inv_builder.sources.http import session
from inv_builder.sources.http.rate_limit import duration
from inv_builder.sources.http.reply import PROXY_LOGIN, Reply
from inv_builder.sources.http.settings import Patience

_LONG_PAUSE = 60  # seconds


class BrokenBodyError(OSError):
    """A reply began, and then broke off or stalled. The cause is the library's own error."""


def explain_pauses(reply: Reply, seconds: float | None, patience: Patience) -> str:
    """Return the cause and the next step when a server asks for more pauses than it gets."""
    cause = f"the server answers HTTP {reply.status}"
    if seconds:
        cause += f' with "Retry-After: {reply.headers["Retry-After"][:40]}"'
    if not patience.limit:
        return f"{cause}, which asks for a pause."
    if not seconds:
        cause += ", however long the pause"
    elif seconds > _LONG_PAUSE or patience.spent + seconds > patience.limit:
        cause += f", and the limit for all pauses is {duration(patience.limit)}"
    else:
        cause += " each time"
    return f"{cause}. Try again later with a lower --rate, or convert a downloaded copy."


def explain(error: Exception) -> str:
    """Return the cause of a failure and the next step."""
    if isinstance(error, exceptions.TooManyRedirects):
        return f"more than {MAX_REDIRECTS} redirects, probably a loop. Check the URL in a browser"
    if session.is_bad_certificate(error):
        return _explain_certificate(str(error).lower())
    if isinstance(error, exceptions.SSLError):
        return "the TLS handshake failed each time. Check that the URL works in a browser, and try again later"
    if isinstance(error, exceptions.InvalidSchema) and "SOCKS" in str(error):
        return "the proxy is a SOCKS proxy, which needs PySocks. Run pip install PySocks, or unset ALL_PROXY"
    if session.is_proxy_login_wanted(error):
        return PROXY_LOGIN
    if isinstance(error, exceptions.ProxyError):
        return "the proxy cannot be reached. Check HTTP_PROXY and HTTPS_PROXY"
    if isinstance(error, exceptions.Timeout) or "timed out" in str(error.__cause__ or error):
        return "the server stopped answering. Try again later"
    if isinstance(error, BrokenBodyError):
        return "the reply is cut short. Try again later"
    if isinstance(error, exceptions.ConnectionError):
        return "the connection failed. Check the URL and the network"
    return f"cannot be fetched ({type(error).__name__}). Check the URL and the TLS settings"


def _explain_certificate(reason: str) -> str:
    if "has expired" in reason:
        return "the host's TLS certificate has expired. Tell the site's owners, or convert a downloaded copy"
    if "not yet valid" in reason:
        return "the host's TLS certificate is not valid yet. Check this machine's clock"
    if "mismatch" in reason or "doesn't match" in reason:
        return "the TLS certificate is for another host. Check the URL in a browser"
    return "the TLS connection could not be verified. Name its authority in REQUESTS_CA_BUNDLE or tls_cacerts"
