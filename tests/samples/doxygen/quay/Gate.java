package quay;

/** Lets boats in. */
public class Gate {
    /** How it stands. */
    public enum State {
        /** Boats may pass. */
        OPEN,
        /** They may not. */
        SHUT
    }

    /** Moves it. */
    public void swing(State state) {}
}
