--! @file
--! @brief A winch.

--! Pulls a rope.
entity Winch is
    port (
        clock : in bit --! The clock.
    );
end entity;

--! How it pulls.
architecture rtl of Winch is
    signal taut : bit; --! Whether the rope is taut.
begin
end architecture;
