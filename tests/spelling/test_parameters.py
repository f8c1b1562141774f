import pytest
from hypothesis import given
from hypothesis import strategies as st

from inv_builder.spelling.names import compact, split_name
from inv_builder.spelling.parameters import could_be_same, count_defaults, normalise


@pytest.mark.parametrize(
    ("written", "normal"),
    [
        ("(void)", "()"),
        ("( int x , char const *name ) const", "(int,const char*)const"),
        ("([[maybe_unused]] const Rate r) noexcept", "(Rate)"),
        ("() override", "()"),
        ("() final", "()"),
        ("()=default", "()"),
        ("() const =0", "()const"),
        ("(int seconds=15 *60)", "(int)"),
        ("(const char *s=\"x,y)\", char c='(')", "(const char*,char)"),
        ("() const &", "()const&"),
        ("() &&", "()&&"),
        ("(const std::vector< int > &v, bool) const", "(const std::vector<int>&,bool)const"),
        ("(std::map< K, V > m=std::map< K, V >())", "(std::map<K,V>)"),
        ("(unsigned long long n)", "(unsigned long long)"),
        ("(unsigned n)", "(unsigned)"),
        ("(void(*callback)(int code), void *data)", "(void(*)(int),void*)"),
        ("(int(&grid)[3])", "(int(&)[3])"),
        ("(int Shape::*field)", "(int Shape::*)"),
        ("(CV_OUT Mat &image)", "(Mat&)"),
        ("(struct stat *s, char *const p)", "(stat*,char*)"),
        ("(const char *format,...)", "(const char*,...)"),
        ("(Args &&... args)", "(Args&&...)"),
        ("() const -> std::pair< T, int > &", "()const"),
        ("(_In_ DWORD w, _Out_writes_(sizeof(T)) float *p, __in_opt HANDLE)", "(DWORD,float*,HANDLE)"),
        ("(istream &__in, _Out __out)", "(istream&,_Out)"),
        ("(out int n, ref string s, in Pot p, int? m, Pot? q)", "(out int,ref string,in Pot,int?,Pot?)"),
        ("(ref r, Mat out, ref const &s)", "(ref,Mat,const ref&)"),
        ("(bool b=a< 3, int c=0)", "(bool,int)"),
    ],
)
def test_parameters_have_one_spelling(written, normal):
    assert normalise(written) == normal


NAMES = st.sampled_from(["int", "unsigned long", "T", "geo::Real", "::size_t", "struct stat", "typename T::type"])
TYPES = st.recursive(
    NAMES,
    lambda types: st.one_of(
        st.builds("const {}".format, NAMES),
        st.builds("{} const".format, NAMES),
        st.builds("{} {}".format, types, st.sampled_from(["*", "* const"])),
        st.builds("std::map< {}, {} >".format, types, types | st.sampled_from(["3", "N * 2", "-1"])),
        st.builds("std::function< {} ({}) >".format, NAMES, types),
    ),
    max_leaves=5,
)
ENDS = st.sampled_from(["", " x", " &x", " && x", " x = 15 *60", " x[3]", " (*f)(int y)", "... rest", ' x="a,b"'])
QUALIFIERS = st.sampled_from(["", " const", " const & noexcept", " && override", " = delete", " -> T &"])


@given(st.lists(st.tuples(TYPES, ENDS).map("".join), max_size=4), QUALIFIERS)
def test_normalising_twice_changes_nothing(parameters, qualifiers):
    normal = normalise(f"({', '.join(parameters)}){qualifiers}")
    assert normalise(normal) == normal


@given(st.text("ab:<>()[]*&,= \"'."))
def test_any_text_gets_a_compact_spelling(text):
    assert compact(normalise(text)) == normalise(text)
    assert split_name("::".join(split_name(text))) == split_name(compact(text))


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("(geo::Real)", "(Real)", True),
        ("(unsigned int)", "(unsigned)", True),
        ("(signed long)", "(long int)", True),
        ("(signed char)", "(char)", False),
        ("(Unreal)", "(real)", False),
        ("(a::T)", "(b::T)", False),
        ("(int)", "(int,int)", False),
    ],
)
def test_lists_that_differ_only_in_how_fully_they_are_spelled(one, other, is_same):
    assert could_be_same(one, other) == could_be_same(other, one) == is_same


@pytest.mark.parametrize(
    ("parameters", "count"),
    [("(int a, int b = 0) = delete", 1), ('(char *s = "a=b", bool b = x == y)', 2), ("(T a) noexcept(a = a)", 0)],
)
def test_only_defaults_are_counted(parameters, count):
    assert count_defaults(parameters) == count


def test_a_type_that_is_nested_too_deeply_is_left_as_it_is_written():
    written = "(" + "A<" * 2000 + "int" + ">" * 2000 + ")"
    assert normalise(written) == written
