"acme.first"() : () -> ()

// -----

"acme.second"() : () -> ()
