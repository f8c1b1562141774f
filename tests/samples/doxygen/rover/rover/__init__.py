## @package rover
#  The Python side.


## Starts it.
def start(speed):
    pass


## Some settings.
class Settings:
    ## The top speed.
    limit = 3
