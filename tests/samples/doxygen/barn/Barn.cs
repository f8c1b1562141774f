/// A farm.
namespace Farm
{
    /// Rye.
    public class Rye { }
    /// Oats.
    public class Oat { }

    /// A barn.
    public class Barn
    {
        /// Feeds rye.
        public void Feed(params Rye[] all) { }
        /// Feeds oats.
        public void Feed(params Oat[] all) { }
    }

    /// A saw.
    public class Saw
    {
        /// Takes one.
        public T Take<T>(int n) { return default(T); }
        /// Gets one by its number.
        public T Get<T>(int n) { return default(T); }
        /// Gets one by its name.
        public object Get(string name) { return null; }
    }

    /// A stone.
    public class Stone
    {
        /// Its width.
        public int Width { get; }
    }

    /// Anything wide.
    public interface IWide
    {
        /// Its width.
        int Width { get; }
    }

    /// A quern.
    public class Quern : Stone, IWide { }
}
