"""The names that a language gives to every program. A library's namesake is not what an author means by them."""

import builtins
from collections.abc import Collection

from inv_builder.core.model import Row
from inv_builder.lookup.names.query import path_of
from inv_builder.lookup.names.roles import FAMILIES
from inv_builder.spelling.names import without_parameters

_TYPESCRIPT = """
any bigint boolean extends false keyof never new null number object readonly string symbol this true typeof undefined
unknown void Awaited Exclude Extract InstanceType NonNullable Omit Parameters Partial Pick Readonly Record Required
ReturnType
"""
_ECMASCRIPT = """
AggregateError Array ArrayBuffer ArrayBufferView ArrayLike AsyncGenerator AsyncIterable AsyncIterator Atomics BigInt
BigInt64Array BigUint64Array Boolean DataView Date Error EvalError Float32Array Float64Array Function Generator Infinity
Int16Array Int32Array Int8Array Intl Iterable IterableIterator Iterator JSON Map Math NaN Number Object Promise
PromiseLike Proxy RangeError ReadonlyArray ReadonlyMap ReadonlySet ReferenceError Reflect RegExp Set SharedArrayBuffer
String Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef
WeakSet WebAssembly decodeURI decodeURIComponent encodeURI encodeURIComponent eval globalThis isFinite isNaN parseFloat
parseInt
"""
_BROWSERS_AND_NODE = """
AbortController AbortSignal Blob Buffer CustomEvent Document Element Event EventTarget File FormData HTMLElement Headers
MessageChannel MessageEvent Node ReadableStream Request Response TextDecoder TextEncoder TransformStream URL
URLSearchParams WebSocket Window Worker WritableStream XMLHttpRequest alert atob btoa clearInterval clearTimeout console
crypto document fetch localStorage navigator performance process queueMicrotask requestAnimationFrame require
sessionStorage setInterval setTimeout structuredClone window
"""

JAVASCRIPT = frozenset((_TYPESCRIPT + _ECMASCRIPT + _BROWSERS_AND_NODE).split())

_SIZED_INTEGERS = [
    f"{sign}int{sort}{bits}_t" for sign in ("", "u") for sort in ("", "_least", "_fast") for bits in (8, 16, 32, 64)
]
_OTHER_INTEGERS = (
    "clock_t errno_t intmax_t intptr_t off_t pid_t ptrdiff_t size_t ssize_t time_t uintmax_t uintptr_t wint_t"
)
_STANDARD_C = "FILE NULL bool char16_t char32_t char8_t div_t fpos_t max_align_t mbstate_t nullptr_t va_list wchar_t"

INTEGER_TYPEDEFS = frozenset([*_SIZED_INTEGERS, *_OTHER_INTEGERS.split()])
C_AND_CPP = INTEGER_TYPEDEFS | frozenset(_STANDARD_C.split())

# Code may call these without a qualifier, and then the types of the arguments decide whose function is meant.
_STANDARD_FUNCTIONS = """
abort abs accumulate acos advance asin assert atan atan2 atof atoi begin bind calloc cbrt ceil clamp copy cos cosh count
distance end equal erf exit exp fabs fclose fill find floor fmod fopen format fprintf free get hypot isinf isnan log
log10 log2 malloc max memcpy memset min move offsetof pow print printf rand realloc remove replace reverse round sin
sinh size snprintf sort sprintf sqrt strcmp strlen swap tan tanh time to_string trunc unique
"""
STANDARD_LIBRARY = C_AND_CPP | frozenset(_STANDARD_FUNCTIONS.split())


def is_built_in(text: str, row: Row, families: Collection[str]) -> bool:
    """Tell whether the text is a built-in name of the row's language, and the row only a library's namesake."""
    name, family = without_parameters(text), FAMILIES.get(row.domain)
    if family not in families:
        return False
    if family == "js":
        return path_of(name, "js")[0] in JAVASCRIPT
    if family == "py":
        return hasattr(builtins, name)
    return name in C_AND_CPP and not row.name.startswith("std::")
