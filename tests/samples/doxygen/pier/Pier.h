/** \file
 *  Piers. */

/** What a pier can do. */
@protocol Pier
/** Takes a boat. */
- (void)moor;
/** Closes it. */
- (void)close;
@end

/** A pier. */
@interface Pier : NSObject <Pier>
/** Lights it. */
- (void)light;
/** Closes it. */
- (void)close;
@end
