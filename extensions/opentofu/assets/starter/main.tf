# main.tfvars.json gives each variable its value, and can take it from the environment.
variable "environment_name" {
  type = string
}

# This kind of resource is built in, so nothing is downloaded. Put your own in its place.
resource "terraform_data" "site" {
  input = "site-${var.environment_name}"
}

# Outputs are saved in the environment.
output "SITE_NAME" {
  value = terraform_data.site.output
}
