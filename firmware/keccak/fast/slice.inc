; One slice from load to store: this round's χ and ι, the next one's θ, ρ and π.

#include "chi-iota.inc"
#include "theta.inc"
#include "rho-pi.inc"
