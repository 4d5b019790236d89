"""`kmk-mines setup`: the owner teaches the rows, the controls and the LEDs by pressing keys.

`page` talks to the keyboard and the browser. `lesson` keeps the steps taken, each a `progress` that
`rows` or `leds` has made from the last. All but `saving` also run in a browser, on Pyodide.
"""
