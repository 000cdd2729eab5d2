"""The ways in which the landlord's solicitors have worded each kind of clause."""

CLAUSES = {
    "demise": (
        "Thackray Pell Estates Ltd lets the Premises to {tenant} for fifteen years from {on} "
        "(the Term Commencement Date).",
    ),
    "lease_rent": (
        "The Rent is {rent}, payable in advance on the quarter days.",
        "The Tenant shall pay a Rent of {rent} exclusive of VAT, without set-off.",
    ),
    "lease_review": (
        "On each anniversary of the Term Commencement Date (a Review Date) the Rent shall "
        "increase by {pc}.",
        "Each anniversary of the Term Commencement Date is a Review Date, on which the Rent then "
        "payable rises by {pc}.",
    ),
    "no_review": (
        "Each anniversary of the Term Commencement Date is a Review Date, but unless otherwise "
        "agreed by deed the Rent shall not change.",
    ),
    "deed_title": ("DEED OF VARIATION", "SUPPLEMENTAL DEED", "DEED OF AMENDMENT"),
    "recital": (
        "WHEREAS the Lease when granted reserved a Rent of {rent}, and the parties "
        "wish to vary it.",
        "WHEREAS the Tenant asked that the Rent increase by {pc} on each Review Date, and the "
        "parties have instead agreed as follows.",
        "WHEREAS this Deed is supplemental to the Lease and incorporates the Estate Conditions.",
    ),
    "indexed": (
        "With effect from {on} the Rent shall on each Review Date be adjusted in line with the "
        "Index, but by not less than {collar} nor more than {cap}.",
        "The review clause is deleted. On every Review Date falling on or after {on} the Rent "
        "follows the Index, subject to a cap of {cap} and a collar of {collar}.",
        "From {on} the yearly increase in the Rent is the lesser of (a) {cap} and (b) the greater "
        "of {collar} and the rise in the Index.",
    ),
    "fixed": (
        "With effect from {on} the Rent shall increase on each Review Date by {cap}, in place of "
        "any earlier provision for review.",
        "On every Review Date falling on or after {on} the Rent rises by a fixed {cap}, and no "
        "regard shall be had to the Index.",
    ),
    "new_cap": (
        "From {on}, where the Rent is reviewed by the Index, the cap shall be {cap} and the "
        "collar is unchanged.",
        "Any ceiling on an index-linked review of the Rent is raised to {cap} as from {on}.",
    ),
    "new_rent": (
        "From {on} the Rent is {rent}, and later reviews shall start from that figure.",
        "In return for the Landlord's works the Rent is rebased to {rent} with effect from {on}.",
    ),
    "added_rent": (
        "The adjoining yard is added to the Premises on {on}, when the Rent "
        "is increased by {rent}.",
        "For the mezzanine the Tenant shall from {on} pay a further {rent}, which forms part of "
        "the Rent for all purposes including review.",
    ),
    "aside": (
        "With effect from {on} the Service Charge shall increase on each Review Date by {pc}.",
        "From {on} the Rent Deposit is increased by {sum}.",
        "Interest on Rent paid late runs at {pc} above base rate.",
        "The Tenant may end the Lease on {on} by six months' notice, paying {sum} with the Rent.",
        "From {on} the Insurance Rent, which the insurer collects, is {sum} per annum.",
        "The Service Charge follows the Index from {on}, subject to a cap of {pc}.",
    ),
    "testimonium": ("Executed as a deed. [signature pages not scanned]",),
    "concession": (
        "From {on} until {last} inclusive the Rent payable is reduced by {off}.",
        "For {quarters} quarters beginning on {on} the Landlord will accept {pays} of the Rent.",
        "The Landlord allows a discount of {off} on the Rent, ending on {last} and "
        "starting on {on}.",
    ),
    "assignment": (
        "The Landlord consents to the assignment by {old} to {new}, which takes effect on {on}.",
        "As from {on} the Lease is vested in {new} in place of {old}, with the Landlord's consent.",
    ),
    "in_group": (
        "The assignee is a member of the same group of companies as the assignor.",
        "The assignee is a wholly owned subsidiary of the assignor.",
        "Assignor and assignee are under common control, so no guarantee is required.",
    ),
    "outside_group": (
        "The assignee is not a member of the same group of companies as the assignor.",
        "The assignee has bought the business at arm's length.",
        "The assignee, a subsidiary of an unconnected company, gives its parent's guarantee.",
    ),
    "proposal": (
        "We propose that from {on} the Rent shall increase on each Review Date by {pc}. Please "
        "let us have your client's comments.",
    ),
}
