/// <summary>Storage.</summary>
namespace Store
{
    /// <summary>A rack.</summary>
    public class Rack
    {
        /// <summary>By value.</summary>
        public void Load(int count) {}
        /// <summary>By result.</summary>
        public void Load(out int count) { count = 0; }
        /// <summary>Perhaps.</summary>
        public void Load(int? count) {}
        /// <summary>The size.</summary>
        public int Size { get; set; }
    }

    /// <summary>A rack of one type.</summary>
    public class Rack<T> : Rack
    {
        /// <summary>Takes one.</summary>
        public T Take() { return default(T); }
    }

    /// <summary>A bin.</summary>
    public class Bin<T>
    {
        /// <summary>Empties it.</summary>
        public void Empty() {}
    }
}
