/** \file
 *  Boats. */

/** What can be tied up. */
@protocol Moorable
/** Ties it up. */
- (void)moor;
@end

/** A boat. */
@interface Boat : NSObject <Moorable>
/** Sails. */
- (void)sailTo:(int)x with:(int)crew;
/** Its name. */
@property int name;
@end
