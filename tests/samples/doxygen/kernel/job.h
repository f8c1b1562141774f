/** @file */

/** Work to do. */
struct job {
    /** Its place in the queue. */
    TAILQ_ENTRY(job) link;
    /** Its number. */
    int id;
    /** What it works on. */
    long buffer __attribute__((aligned(16)));
    /** Which flags it has. */
    DECLARE_BITMAP(flags, 8);
    /** Called when it ends. */
    void (*done)(struct job *job);
};

/** A rope. */
typedef struct _ROPE {
    /** How long it is. */
    int length;
} ROPE, *PROPE;

/** Starts a job. */
int job_start(struct job *job);

/** The most jobs. */
#define JOB_MAX 8
