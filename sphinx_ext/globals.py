"""The names that a language gives to every program. A library's namesake is not what an author means by them."""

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
